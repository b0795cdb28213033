"""The right of a tab shows the headline and the pages."""

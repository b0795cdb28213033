"""The right of a tab: the headline and the pages."""

"""The parts of a tab's model, with no widgets. `ui.tab_model` joins them."""

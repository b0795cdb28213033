"""The icon, the presets and the in-app explanations."""

"""The widgets. Each shows one `ThresholdState` and knows no other view."""

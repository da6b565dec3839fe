"""A transformer that labels text for conllu-parse's small models to learn from."""

"""What the components of both packages stand on. It is here because spacy_presup never imports spacy_satire."""

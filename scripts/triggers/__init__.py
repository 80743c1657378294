"""Mining, training and evaluating for adverb_trigger_detector."""

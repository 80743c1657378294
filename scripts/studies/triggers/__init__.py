"""The accuracy of adverb_trigger_detector, and the experiments of its paper."""

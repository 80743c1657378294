"""The accuracy of comsense_classifier, and the experiments of its paper."""

"""From corpus files to recordings: map the tiers, arrange them by signer, link the glosses, store."""

"""What released versions stored. Every later one must open it whole, so these files never change."""

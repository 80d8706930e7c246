"""The motions that figures are drawn from."""

"""Solves hold'em range against range, by counterfactual regret minimisation over classes of hands."""

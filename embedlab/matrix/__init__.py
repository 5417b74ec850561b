"""From word ids to singular vectors: counting, PMI weightings and the solver."""

from .stagewise_steps import stagewise, stagewise_vs_lasso

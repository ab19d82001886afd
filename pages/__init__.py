"""The screens: widgets in, `pca_core` calls, figures out."""

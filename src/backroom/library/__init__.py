"""What `import backroom` offers. It wraps the layers below, so that they are free to change."""

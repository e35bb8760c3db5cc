"""The pages' scripts, styles and drawings. They are data here, and know no rules."""

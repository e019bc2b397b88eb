"""The shop whose data the admin edits."""

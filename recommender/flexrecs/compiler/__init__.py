"""From a workflow to one `WITH` statement. `program.compile_step` is the way in."""

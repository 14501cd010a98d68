"""The engine at a real table: one line at a time, on whole numbers, with reasons for each refusal."""

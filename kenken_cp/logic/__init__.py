"""Solving as a person does. `techniques/` finds deductions, and `explain/` chooses and justifies
them as facts. Nothing here holds a sentence: `language/` words the facts.
"""

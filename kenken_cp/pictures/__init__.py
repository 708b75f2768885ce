"""A picture in, a puzzle out. Only `contract` and `reading` can be imported without the extra.

The stages, in order: `pages` decodes the file; `regions` and `lattices` find where grids may be;
`flattening` squares one up; `ink` parts lines from writing; `writing` finds the clues and entries,
and `walls` the cages; `recogniser` and `clues` give each cage its possible clues; `mending` asks
the solver which of them fit together; `judging` says what is in doubt.
"""

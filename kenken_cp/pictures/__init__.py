"""A picture in, a puzzle out. Only `readings` and `picture_files` import without the extra.

`picture_files` takes a file through `pages`, which decodes it, and `scanning` takes each page
through the stages: `finding` squares up the grids, `layout` finds their cages and their writing,
`ocr` reads the writing, and `validation` asks the solver whether to believe it.
"""

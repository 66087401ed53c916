library_sources += files(
  'cs-completion.c',
  'cs-derivations.c',
  'cs-ready-formulas.c',
  'cs-saved-formulas.c',
  'cs-short-name.c',
)

library_sources += files(
  'cs-color.c',
  'cs-procedure-colors.c',
  'cs-swatch-choice.c',
  'cs-swatches.c',
)

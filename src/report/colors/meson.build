library_sources += files(
  'cs-activity-style.c',
  'cs-color.c',
  'cs-procedure-colors.c',
  'cs-swatch-choice.c',
  'cs-swatches.c',
)

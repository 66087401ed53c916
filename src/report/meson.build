library_sources += files(
  'cs-cells.c',
  'cs-comparison-words.c',
  'cs-locale.c',
  'cs-numbers.c',
  'cs-replace-file.c',
  'cs-stacked-bar.c',
  'cs-table-writer.c',
  'cs-text.c',
  'cs-titles.c',
  'cs-tree-table.c',
)
subdir('charts')
subdir('colors')
subdir('findings')
subdir('flame')
subdir('timeline')

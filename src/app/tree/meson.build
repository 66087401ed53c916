app_sources += files(
  'cs-indentation.c',
  'cs-name-cell.c',
  'cs-row-item.c',
  'cs-row-model.c',
  'cs-scope-labels.c',
  'cs-tree-columns.c',
  'cs-tree-scroller.c',
  'cs-tree-view-actions.c',
  'cs-tree-view.c',
  'cs-value-cell.c',
)

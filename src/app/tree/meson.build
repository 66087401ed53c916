app_sources += files(
  'cs-breadcrumbs.c',
  'cs-column-menu.c',
  'cs-context-list.c',
  'cs-indentation.c',
  'cs-name-cell.c',
  'cs-parts-legend.c',
  'cs-table-cell.c',
  'cs-table-parts.c',
  'cs-tree-columns.c',
  'cs-tree-scroller.c',
  'cs-tree-view.c',
  'cs-value-cell.c',
)

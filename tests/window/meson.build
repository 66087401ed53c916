window_helpers = static_library('window-helpers', 'driver.c', 'tree-driver.c', 'widgets.c',
  dependencies: app_dependencies,
)
window_dep = declare_dependency(link_with: [window_helpers, state_helpers], dependencies: libcallscope_app_dep)

plain_tests += {
  'folder': 'window',
  'names': ['indentation'],
  'dependencies': window_dep,
  'depends': compiled_schemas,
}
window_tests += {
  'folder': 'window',
  'names': ['arranging', 'call-tree', 'help', 'layout', 'restoring', 'split', 'spread-columns', 'tabs', 'views'],
}

plain_tests += {
  'folder': 'export',
  'names': ['picture-export', 'table-export'],
  'dependencies': libcallscope_app_dep,
}
window_tests += {'folder': 'export', 'names': ['picture-window']}

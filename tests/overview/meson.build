plain_tests += {
  'folder': 'overview',
  'names': ['findings', 'imbalance', 'overview-command'],
  'helpers': ['describe.c'],
}
window_tests += {'folder': 'overview', 'names': ['overview-page']}

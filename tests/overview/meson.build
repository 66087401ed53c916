plain_tests += {
  'folder': 'overview',
  'names': ['findings', 'imbalance', 'overview-command', 'planted'],
  'helpers': ['describe.c'],
}
window_tests += {'folder': 'overview', 'names': ['overview-page']}

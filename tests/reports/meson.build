plain_tests += {
  'folder': 'reports',
  'names': ['damage', 'papi', 'vtune-layouts', 'vtune-saving'],
  'helpers': ['reading.c'],
}

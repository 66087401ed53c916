plain_tests += {
  'folder': 'reports',
  'names': [
    'archives', 'damage', 'databases', 'papi', 'vtune-layouts', 'vtune-saving', 'vtune-totals',
  ],
  'helpers': ['reading.c'],
}

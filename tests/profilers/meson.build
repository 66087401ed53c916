plain_tests += {
  'folder': 'profilers',
  'names': ['across-tools', 'cube', 'folded', 'perf', 'tau'],
  'helpers': ['cube-writer.c', '../reports/reading.c'],
}

plain_tests += {
  'folder': 'trace',
  'names': ['command', 'files', 'lines', 'pixels', 'positions', 'properties'],
}
window_tests += {'folder': 'trace', 'names': ['time-selection']}

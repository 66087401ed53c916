plain_tests += {
  'folder': 'trace',
  'names': ['command', 'files', 'functions', 'tracks', 'marks', 'pixels', 'positions', 'properties'],
}
window_tests += {'folder': 'trace', 'names': ['time-selection']}

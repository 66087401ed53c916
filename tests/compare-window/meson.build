window_tests += {'folder': 'compare-window', 'names': ['compare-window']}

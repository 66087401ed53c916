window_tests += {'folder': 'source-pane', 'names': ['compared', 'source-pane']}

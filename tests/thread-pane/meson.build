window_tests += {'folder': 'thread-pane', 'names': ['compared', 'thread-pane']}

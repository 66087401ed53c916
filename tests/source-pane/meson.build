window_tests += {'folder': 'source-pane', 'names': ['compared', 'reading', 'source-pane']}

plain_tests += {'folder': 'narrowing', 'names': ['line-costs']}
window_tests += {'folder': 'narrowing', 'names': ['calls', 'narrowing']}

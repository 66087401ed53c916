test('search', executable('test-search', 'test-search.c', dependencies: test_support_dep),
  env: test_environment,
  protocol: 'tap',
  suite: 'analysis',
)

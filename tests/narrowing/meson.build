test('line-costs', executable('test-line-costs', 'test-line-costs.c', dependencies: test_support_dep),
  env: test_environment,
  protocol: 'tap',
  suite: 'analysis',
  timeout: 120,
)

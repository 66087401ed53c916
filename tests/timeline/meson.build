foreach name : ['colors', 'command', 'drawing', 'scale']
  test('timeline-' + name,
    executable('test-' + name, f'test-@name@.c', 'fixtures.c', dependencies: test_support_dep),
    env: unit_test_environment,
    depends: callscope_cli,
    protocol: 'tap',
    suite: 'timeline',
    timeout: 120,
  )
endforeach

foreach name : ['boxes', 'command', 'geometry']
  test('flame-' + name,
    executable('test-' + name, f'test-@name@.c', 'fixtures.c', dependencies: test_support_dep),
    env: unit_test_environment,
    depends: callscope_cli,
    protocol: 'tap',
    suite: 'flame',
    timeout: 120,
  )
endforeach

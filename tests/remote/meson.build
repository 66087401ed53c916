sshd_dep = declare_dependency(
  link_with: static_library('sshd', 'sshd.c', dependencies: test_support_dep),
)

plain_tests += {
  'folder': 'remote',
  'names': ['address', 'formats', 'ssh'],
  'dependencies': [sshd_dep, fuzz_targets_dep],
}
window_tests += {'folder': 'remote', 'names': ['window'], 'dependencies': sshd_dep}

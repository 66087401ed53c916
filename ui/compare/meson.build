app_resources += gnome.compile_resources('compare-resources', 'compare.gresource.xml',
  c_name: 'cs_compare',
)

app_resources += gnome.compile_resources('search-resources', 'search.gresource.xml',
  c_name: 'cs_search',
)

playfield_node_tests(browser 600)

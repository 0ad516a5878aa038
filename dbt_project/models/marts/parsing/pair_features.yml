models:
  - name: pair_features
    description: >
      One row per pair of relevant_pairs or pair_relevance, with the attributes of table 3.2 of the thesis at the head.
      A view, so its graphs are walked only when it is read. The macro pair_attributes serves any other pairs.
    columns:
      - {name: first_file, description: The thesis's ISU. Pairs are ordered as in relevant_pairs.}
      - {name: second_file, description: The thesis's OSU.}
      - {name: shared_includes, description: Files that both include., data_tests: [not_null]}
      - {name: directly_includes_you, description: The first includes the second.}
      - {name: directly_includes_me, description: The second includes the first.}
      - {name: transitively_includes_you, description: The first reaches the second by two or more includes.}
      - {name: transitively_includes_me, description: The second reaches the first by two or more includes.}
      - {name: files_including_us, description: Files that include both.}
      - {name: shared_types, description: Types that both refer to.}
      - {name: shared_data, description: "Variables, constants and fields that both refer to."}
      - {name: direct_referred_defined, description: Routines that the first refers to directly and the second defines.}
      - {name: fsrrg_referred_defined, description: Routines in the first's reference graph that the second defines.}
      - {name: defined_direct_referred, description: Routines that the first defines and the second refers to directly.}
      - {name: defined_fsrrg_referred, description: Routines that the first defines in the second's reference graph.}
      - {name: shared_direct_routines, description: Routines that both refer to directly.}
      - {name: shared_routines, description: Routines that both refer to anywhere in their text.}
      - {name: shared_fsrrg_nodes, description: Routines in the reference graphs of both.}
      - {name: common_prefix_length, description: Characters at the start of both file names., data_tests: [not_null]}
      - {name: same_name, description: The names are equal without their extensions.}
      - {name: first_extension, description: "The first's extension, in lower case without its dot."}
      - {name: second_extension, description: The second's extension.}
      - {name: same_extension, description: The extensions are equal.}

models:
  - name: int_snapshot_blobs
    description: One row per snapshot and file that was read, with its blob. Links and submodules have none.
    data_tests:
      - unique: {arguments: {column_name: "as_of || ' ' || file_id"}}
    columns:
      - {name: as_of, description: The snapshot., data_tests: [not_null]}
      - {name: file_id, description: The file., data_tests: [not_null]}
      - {name: blob_key, description: "Joins to raw.blobs and the raw.blob_* tables.", data_tests: [not_null]}
      - {name: path, description: Its path in that snapshot.}
      - {name: family, description: "Languages that include and call each other, such as C and C++; else 'text'."}
      - {name: module, description: The path by which imports know it.}
      - {name: module_rank, description: "Of several files with one module path, an import means the lowest."}
      - {name: state, description: "parsed, text, binary, huge, minified, missing or imported."}
      - {name: is_generated, description: A marker near its top says that a program wrote it.}

  - name: int_import_aliases
    description: >
      One row per snapshot, manifest such as `tsconfig.json`, pattern of an import, and path that it may stand for,
      with what the manifest inherits.
    columns:
      - {name: as_of, description: The snapshot.}
      - {name: family, description: The languages whose imports it is for.}
      - {name: folder, description: "The manifest's folder, under which the alias holds."}
      - {name: pattern, description: "An import, or its start and then `*`."}
      - {name: choice, description: The lowest that exists wins.}
      - {name: location, description: "The path from `/`, where `*` stands for the rest of the import."}

  - name: int_includes
    description: One row per snapshot, file and other file that it includes or imports.
    data_tests:
      - unique: {arguments: {column_name: "as_of || ' ' || file_id || ' ' || included_file_id"}}
    columns:
      - {name: as_of, description: The snapshot.}
      - {name: file_id, description: The including file., data_tests: [not_null]}
      - {name: included_file_id, description: The included file., data_tests: [not_null]}

  - name: int_file_comments
    description: One row per snapshot, file and comment or docstring.
    columns:
      - {name: as_of, description: The snapshot.}
      - {name: file_id, description: The file.}
      - {name: blob_key, description: Its content. Equal keys have equal comments.}
      - {name: position, description: "The comment's number in the file, from 1."}
      - {name: comment, description: "The text, with its comment marks."}

unit_tests:
  - name: the_nearest_namesake_is_included_and_a_tie_is_not
    model: int_includes
    given:
      - input: ref('int_snapshot_blobs')
        format: csv
        rows: |
          as_of,file_id,blob_key,path,family,module,module_rank
          1,1,1,a/src/main.c,c,/a/src/main,2
          1,2,2,a/include/config.h,c,/a/include/config,2
          1,3,2,b/include/config.h,c,/b/include/config,2
          1,4,1,top.c,c,/top,2
      - input: ref('int_blob_includes')
        format: csv
        rows: |
          blob_key,written,choice,anchor,up,target,has_extension
          1,config.h,1,folder,0,config.h,true
          1,config.h,2,search,0,config.h,true
      - {input: "source('parsing', 'blob_packages')", rows: []}
      - {input: "source('parsing', 'import_rules')", rows: []}
      - {input: "ref('int_blob_symbols')", rows: []}
      - input: ref('int_import_aliases')
        format: sql
        rows: select 1 as as_of, 'php' as family, '' as folder, '*' as pattern, 1 as choice, '/*' as location
    expect:
      rows:
        - {as_of: 1, file_id: 1, included_file_id: 2}

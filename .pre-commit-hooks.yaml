- id: sceneskim-check
  name: sceneskim check
  description: Find damage, broken references and missing scripts in Unity's YAML files
  language: rust
  entry: sceneskim check
  # Other programs' binary files have some of these extensions, and a named file must be readable.
  types: [text]
  files: &unity (?i)\.(unity|scene|prefab|asset|mat|anim|controller|overrideController|mask|playable|signal|mixer|preset|physicMaterial|physicsMaterial|physicsMaterial2D|renderTexture|cubemap|flare|fontsettings|guiskin|giparams|lighting|terrainlayer|brush|spriteatlas|spriteatlasv2|shadervariants|scenetemplate|mesh|ht|vfx|vfxblock|vfxoperator|animset|blendtree|buildreport|colors|curves|curvesNormalized|gradients|particleCurves|particleCurvesSigned|particleDoubleCurves|particleDoubleCurvesSigned|state|statemachine|texture2D|transition|webCamTexture)$
  # One process scans the project once, and uses every core.
  require_serial: true

- id: sceneskim-check-installed
  name: sceneskim check
  description: The same, with the sceneskim that is on the PATH
  language: system
  entry: sceneskim check
  types: [text]
  files: *unity
  require_serial: true

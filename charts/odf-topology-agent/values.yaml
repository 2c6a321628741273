# The addon framework sets these three.
clusterName: ""
addonInstallNamespace: ""
hubKubeConfigSecret: ""

# pkg/addon sets the rest, from its flags and the cluster's AddOnDeploymentConfig.
image: ""
# The content of a .dockerconfigjson, in base64.
pullSecret: ""
# The agent's settings, by flag name.
settings: {}
resources: {}
nodeSelector: {}
tolerations: []
proxy: {}

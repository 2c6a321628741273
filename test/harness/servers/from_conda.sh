# A part of fetch.sh: programs from conda-forge.

conda=$(command -v micromamba || command -v mamba || command -v conda || true)

from_conda() {
	programs=$1
	case $1 in
	kube-apiserver) package=kubernetes-server programs="kube-apiserver kube-controller-manager" ;;
	kubectl) package=kubernetes-client ;;
	initdb) package=postgresql ;;
	bwrap) package=bubblewrap ;;
	helm) package=kubernetes-helm ;;
	node) package='nodejs>=20' programs="node npm" ;;
	*) package=$1 ;;
	esac
	# A folder for each, so that one package's libraries never hold another back.
	environment=$prefix/conda-$1
	"$conda" create --yes --quiet --prefix "$environment" --override-channels --channel conda-forge "$package"
	for name in $programs; do
		ln -sf "$environment/bin/$name" "$prefix/bin/"
	done
}

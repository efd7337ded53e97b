#if UNITY_EDITOR
using UnityEditor;
using UnityEditor.Rendering;
using UnityEngine;
using UnityEngine.Rendering;
using UnityEngine.Rendering.HighDefinition;

static class FogviewerApply
{
    /// <summary>Adds a global Volume with this fog. It has a profile of its own, so yours stay as they are.</summary>
    [MenuItem("Tools/fogviewer/Add the fog to this scene")]
    static void AddFog()
    {
        var profile = ScriptableObject.CreateInstance<VolumeProfile>();
        AssetDatabase.CreateAsset(profile, AssetDatabase.GenerateUniqueAssetPath("Assets/Fogviewer Fog.asset"));
        var fog = VolumeProfileFactory.CreateVolumeComponent<Fog>(profile, false, false);
$overrides
        EditorUtility.SetDirty(fog);
        EditorUtility.SetDirty(profile);
        AssetDatabase.SaveAssets();

        var holder = new GameObject("Fogviewer Fog");
        var volume = holder.AddComponent<Volume>();
        volume.isGlobal = true;
        volume.priority = 10;
        volume.sharedProfile = profile;
        Undo.RegisterCreatedObjectUndo(holder, "Add fog");
        Selection.activeGameObject = holder;
    }
}
#endif

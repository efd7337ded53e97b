using System;
using System.Linq;
using UnityEngine;

// Banks, lamps, the wind's clock and the fog's textures.
public partial class FogviewerFog
{
$items
    public partial class Settings
    {
        // An item that only one list has fades in or out where it is.
        static T[] Mixed<T>(T[] first, T[] second, Func<T, T> off, Func<T, T, T> mix)
        {
            return Enumerable.Range(0, Math.Max(first.Length, second.Length))
                .Select(at => mix(at < first.Length ? first[at] : off(second[at]), at < second.Length ? second[at] : off(first[at])))
                .ToArray();
        }
    }

    [Tooltip("Whether the wind blows by itself. If not, only the settings' time moves the fog.")]
    public bool animate = true;

    [Tooltip("For ground mist: heights from 0 to 1 in its red, between Ground Low and Ground High.")]
    public Texture ground;

    Vector3 blown;
    static Texture2D sheet, solid;
    readonly Vector4[] bankValues = new Vector4[3 * $most_banks], lampValues = new Vector4[3 * $most_lamps];

    partial void SendForm()
    {
        if (animate && Application.isPlaying) blown += settings.wind * Time.deltaTime;
        Put($drift, settings.drift + blown);
        int bankCount = Math.Min(settings.banks.Length, $most_banks), lampCount = Math.Min(settings.lamps.Length, $most_lamps);
        Put($bank_count, bankCount);
        Put($lamp_count, lampCount);
        for (int at = 0; at < bankCount; at++) settings.banks[at].Pack(bankValues, 3 * at);
        for (int at = 0; at < lampCount; at++) settings.lamps[at].Pack(lampValues, 3 * at);
        Shader.SetGlobalVectorArray("_Fogviewer_banks", bankValues);
        Shader.SetGlobalVectorArray("_Fogviewer_lamps", lampValues);
        if (sheet == null) sheet = Decoded(Sheet);
        if (solid == null) solid = Decoded(Solid);
        Shader.SetGlobalTexture("fogviewer_sheet_map", sheet);
        Shader.SetGlobalTexture("fogviewer_solid_map", solid);
        Shader.SetGlobalTexture("fogviewer_ground_map", ground != null ? ground : Texture2D.blackTexture);
    }

    static Texture2D Decoded(string png)
    {
        var texture = new Texture2D(2, 2, TextureFormat.RGB24, false, true) { hideFlags = HideFlags.DontSave };
        texture.LoadImage(Convert.FromBase64String(png), true);
        return texture;
    }

    const string Sheet = "$sheet";
    const string Solid = "$solid";
}
